"""Pinsapa itself. Nothing here knows of Telegram, web pages or terminals."""

import os

__version__ = "0.2.0"

# Libraries read these as they are imported, and every way in imports this package first.
os.environ.update(
    ORT_DISABLE_TELEMETRY="1",  # onnxruntime would report to Microsoft, with a device id.
    HF_HUB_DISABLE_TELEMETRY="1",
    OTEL_SDK_DISABLED="true",  # FastAPI can export requests to a collector set machine-wide.
)
os.environ.setdefault("HF_HUB_DISABLE_XET", "1")  # Xet ignores a proxy's certificate, and stalls.
