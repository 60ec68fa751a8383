"""What the assistant's tools take and give, by their schemas."""

from stridewatch.worker.load_settings import load_settings
from stridewatch.worker.mcp.server import server_for
from stridewatch.worker.runtime import Runtime, wall_clock
from tests.assistant import Host


def all_tools():
    with Runtime(load_settings()) as runtime:
        listed = Host(server_for(runtime, None, wall_clock)).using(lambda client: client.list_tools()).tools
    return {
        tool.name: {
            "takes": sorted(tool.input_schema["properties"]),
            "requires": sorted(tool.input_schema.get("required", ())),
            "gives": sorted(tool.output_schema["properties"]),
        }
        for tool in listed
    }
