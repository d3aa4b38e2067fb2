import sys

from j48py.cli import main

sys.exit(main())
