import gc
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scoring.settings")

application = get_wsgi_application()

# A large tournament is read into many small objects, and each full collection looks at them all.
gc.freeze()
gc.set_threshold(20_000, 20, 20)
