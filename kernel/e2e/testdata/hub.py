"""Starts a user's server on the hub at argv[1] with the token argv[2], and draws a plot through its proxy."""

import json
import sys
import time

import requests
import websocket

hub, token = sys.argv[1:]
api = requests.Session()
api.headers["Authorization"] = f"token {token}"
api.post(f"{hub}/hub/api/users/student/server").raise_for_status()
while not api.get(f"{hub}/hub/api/users/student").json()["servers"][""]["ready"]:
    time.sleep(0.1)
kernel = api.post(f"{hub}/user/student/api/kernels", json={"name": "lib3d"}).json()["id"]
channels = websocket.create_connection(
    f"{hub.replace('http', 'ws')}/user/student/api/kernels/{kernel}/channels", header=[f"Authorization: token {token}"]
)
header = {"msg_id": "1", "msg_type": "execute_request", "session": "s", "username": "student", "version": "5.3"}
content = {"code": 'lib3d.Plot("x*y")', "silent": False}
channels.send(json.dumps({"channel": "shell", "header": header, "parent_header": {}, "metadata": {}, "content": content}))
while (message := json.loads(channels.recv()))["msg_type"] not in ("display_data", "error"):
    pass
print(message["content"]["data"]["image/png"][:11])
channels.close()
api.delete(f"{hub}/hub/api/users/student/server").raise_for_status()
