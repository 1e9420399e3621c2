"""Runs pytest inside Blender, on the files that are named."""

import sys

import pytest
from in_addon import leave

leave(pytest.main(["-q", "-p", "no:cacheprovider", *sys.argv[1:]]))
