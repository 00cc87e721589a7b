"""The chat client, its one queue, and its two servers: LM Studio and the built-in engine."""
