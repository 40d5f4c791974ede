"""One round of the LiteLLM proxy: one worker, no database, no retries."""

import json
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

from measure import BASE_URL, MODEL, REQUEST, SYSTEM, measure

KEY = "sk-only-for-this-benchmark-on-loopback"
# Without these it fetches tables and reports usage over the network.
LOCAL = "MODEL_COST_MAP ANTHROPIC_BETA_HEADERS AUTOROUTER_PRESETS BLOG_POSTS POLICY_TEMPLATES"
ENVIRONMENT = {f"LITELLM_LOCAL_{table}": "True" for table in LOCAL.split()} | {
    "LITELLM_TELEMETRY_DISABLED": "true",
    "LITELLM_MODE": "PRODUCTION",
    "LITELLM_LOG": "ERROR",
    "LITELLM_MASTER_KEY": KEY,
    "HF_HUB_OFFLINE": "1",
}


def connect(port: int) -> HTTPConnection:
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    for _ in range(600):
        try:
            connection.connect()
        except ConnectionRefusedError:
            time.sleep(0.2)
        else:
            return connection
    sys.exit("the proxy did not start")


def main() -> None:
    model = {"model": f"openai/{MODEL}", "api_base": BASE_URL, "api_key": "none", "max_retries": 0}
    config = {"model_list": [{"model_name": "stand_in", "litellm_params": model}]}
    Path("litellm.yaml").write_text(json.dumps(config))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    program = str(Path(sys.executable).with_name("litellm"))
    command = [program, "--config", "litellm.yaml", "--host", "127.0.0.1", "--port", str(port)]
    proxy = subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.DEVNULL)
    try:
        connection = connect(port)
        messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": REQUEST}]
        body = json.dumps({"model": "stand_in", "messages": messages})
        headers = {"authorization": f"Bearer {KEY}", "content-type": "application/json"}

        def call() -> str:
            connection.request("POST", "/v1/chat/completions", body, headers)
            return connection.getresponse().read().decode()

        measure(call, 120, proxy.pid)
    finally:
        proxy.kill()
        proxy.wait()


if __name__ == "__main__":
    main()
