import { isListParams, isResourcesReadParams } from '../../generated/schemas.js';
import { ErrorCode, RpcError } from '../../rpc/errors.js';
import { cacheable, method, type MethodContext } from './method.js';

const mimeType = 'text/markdown';
const LEGACY_NOT_FOUND = -32002;

const pages = () => import('../pages.js');
const docPage = (name: string) => async () => (await pages()).docPage(name);

const RESOURCES = [
  {
    name: 'capabilities',
    title: 'Tools and limits',
    description: 'The tools, and the folders, settings and limits in force on this server.',
    read: async ({ environment }: MethodContext) => (await pages()).capabilitiesPage(environment),
  },
  {
    name: 'supported-formats',
    title: 'Supported formats',
    description: 'What is kept and what is left out of each format.',
    read: async () => (await pages()).formatsPage(),
  },
  {
    name: 'known-issues',
    title: 'Known issues',
    description: 'Where conversions fall short, and what to do then.',
    read: docPage('known-issues'),
  },
  {
    name: 'ocr-boundaries',
    title: 'OCR',
    description: 'When OCR runs, its languages, and how well it reads.',
    read: docPage('ocr-boundaries'),
  },
  {
    name: 'mcp-usage',
    title: 'Usage',
    description: 'Setting the server up, and which tool to call for which job.',
    read: docPage('mcp-usage'),
  },
].map((resource) => ({ ...resource, uri: `moonbitmark://${resource.name}` }));

export const listResources = method(isListParams, (_, context) => ({
  resources: RESOURCES.map(({ uri, name, title, description }) => ({ uri, name, title, description, mimeType })),
  ...cacheable(context),
}));

export const listResourceTemplates = method(isListParams, (_, context) => ({
  resourceTemplates: [
    {
      uriTemplate: 'moonbitmark://document/{id}',
      name: 'uploaded-document',
      title: 'Uploaded document',
      description: 'Describes a file that upload_document stored.',
      mimeType,
    },
  ],
  ...cacheable(context),
}));

export const readResource = method(isResourcesReadParams, async ({ uri }, context) => {
  const resource = RESOURCES.find((candidate) => candidate.uri === uri);
  const text = resource ? await resource.read(context) : await (await pages()).uploadPage(uri, context.environment);
  if (text === undefined) {
    throw new RpcError(context.modern ? ErrorCode.invalidParams : LEGACY_NOT_FOUND, 'Resource not found.', { uri });
  }
  return { contents: [{ uri, mimeType, text }], ...cacheable(context, resource ? 'public' : 'private') };
});
