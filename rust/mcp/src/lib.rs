//! The server for coding agents: a thin face on the engine, which speaks MCP on stdio.
