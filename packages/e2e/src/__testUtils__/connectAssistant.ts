import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

/** The official MCP client, connected to the portal with a Backstage token. */
export async function connectAssistant(url: string, token?: string) {
  const client = new Client({ name: 'assistant', version: '1.0.0' });
  await client.connect(
    new StreamableHTTPClientTransport(new URL('/api/mcp-actions/v1', url), {
      requestInit: {
        headers: token ? { authorization: `Bearer ${token}` } : {},
      },
    }),
  );
  return {
    client,
    /** Gives a tool's output, and throws its error. */
    async call(tool: string, input = {}) {
      const { isError, content, structuredContent } = await client.callTool({
        name: `hosted-clusters.${tool}`,
        arguments: input,
      });
      if (isError) {
        throw new Error(content[0].text);
      }
      return structuredContent;
    },
  };
}
