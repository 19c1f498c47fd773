import gc
import os

from django.core.wsgi import get_wsgi_application

from scoring.limits import with_chunked_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scoring.settings")

application = with_chunked_bodies(get_wsgi_application())

# A large tournament is read into many small objects, and each full collection stalls the worker.
gc.freeze()
gc.set_threshold(20_000, 20, 20)
