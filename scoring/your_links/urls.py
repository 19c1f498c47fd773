from django.urls import path

from scoring.your_links.views import giving, taking

urlpatterns = [
    path("links/", giving.your_links, name="your-links"),
    path("links/code/", giving.code, name="links-code"),
    path("links/code/pulse/", giving.code_pulse, name="links-code-pulse"),
    path("links/links.txt", giving.file, name="links-file"),
    path("links/sheet/", giving.sheet, name="links-sheet"),
    path("links/bring/", taking.bring, name="bring-links"),
    path("links/bring/file/", taking.bring_file, name="bring-links-file"),
    # The code is in the query, which the error log leaves out.
    path("links/use/", taking.use_code, name="use-code"),
]
