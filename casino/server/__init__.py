"""What stands between the network and Django: uvicorn and the ASGI layers."""
