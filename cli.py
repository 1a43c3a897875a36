"""Run graphweps from a checkout: python cli.py demo"""

from graphweps.commands.app import main

if __name__ == "__main__":
    main()
