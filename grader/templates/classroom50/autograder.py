"""Classroom 50 starts a Python file; the work is done by the script beside it."""
import os

os.execvp("sh", ["sh", os.path.join(os.path.dirname(os.path.abspath(__file__)), "autograde.sh")])
