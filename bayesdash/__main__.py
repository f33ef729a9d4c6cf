import sys

from bayesdash.cli import main

sys.exit(main())
