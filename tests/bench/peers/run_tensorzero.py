"""One round of TensorZero's embedded gateway, with observability off."""

import os
from pathlib import Path

from measure import BASE_URL, MODEL, REQUEST, SYSTEM, measure
from tensorzero import TensorZeroGateway

CONFIG = f"""
[gateway]
observability.enabled = false
disable_pseudonymous_usage_analytics = true

[models.stand_in]
routing = ["stand_in"]

[models.stand_in.providers.stand_in]
type = "openai"
model_name = "{MODEL}"
api_base = "{BASE_URL}"
api_key_location = "none"
"""


def main() -> None:
    os.environ["TENSORZERO_DISABLE_PSEUDONYMOUS_USAGE_ANALYTICS"] = "1"
    Path("tensorzero.toml").write_text(CONFIG)
    gateway = TensorZeroGateway.build_embedded(config_file="tensorzero.toml")
    prompt = {"system": SYSTEM, "messages": [{"role": "user", "content": REQUEST}]}

    def call() -> str:
        return str(gateway.inference(model_name="stand_in", input=prompt).content[0].text)

    measure(call, 3000, os.getpid())


if __name__ == "__main__":
    main()
