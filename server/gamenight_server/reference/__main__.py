"""Prints the OpenAPI document with no server: python -m gamenight_server.reference"""

import json

from gamenight_server.reference.contents import Contents
from gamenight_server.reference.openapi import openapi

print(json.dumps(openapi(Contents.gather(), with_admin=True), indent=1))
