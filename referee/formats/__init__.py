"""One reader and one writer for each public JSON shape."""
