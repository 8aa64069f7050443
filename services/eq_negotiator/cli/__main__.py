import sys

from eq_negotiator.cli.main import main

sys.exit(main())
