"""The engine speaks in codes and values. These modules turn them into sentences."""
