import os

from django.core.wsgi import get_wsgi_application

from scoring.limits import with_chunked_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scoring.settings")

application = with_chunked_bodies(get_wsgi_application())
