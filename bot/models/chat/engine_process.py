"""The built-in engine's own process: llama.cpp's server, for as long as its input stays open.

It reads its orders from the first line, where no other user can see the key, and prints its
address once the model is loaded.
"""

import json
import os
import sys

READY = "listening at "


def main() -> None:
    import xllamacpp  # 100 MB that the bot's own process must not load.

    orders = json.loads(sys.stdin.readline())
    # By default it takes a free port, and a thread for each physical core.
    params = xllamacpp.CommonParams()
    params.model.path, params.model_alias = orders["file"], {orders["name"]}
    params.hostnames, params.api_keys = ["127.0.0.1"], [orders["key"]]
    params.ui = params.endpoint_slots = False
    params.n_ctx, params.n_parallel = orders["context"], 1
    params.cache_ram_mib = 1024  # Brings back the judge's prefix after a search took the slot.
    params.verbosity = 1  # Errors only.
    server = xllamacpp.Server(params)
    try:
        print(f"\n{READY}{server.listening_address}", flush=True)  # noqa: T201
        sys.stdin.read()  # The system closes it when the bot ends, however it ends.
    finally:
        os._exit(0)  # Without waiting for a reply that nobody will read.


if __name__ == "__main__":
    main()
