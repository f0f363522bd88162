const reasons = {
  'a component that nothing refers to may get its parent in a later message': [
    'test_topology_orphaned_component_error',
  ],
  'a prop says that it is dynamic through its type, not through a mark in its description': [
    'test_v09_get_renderer_capabilities_ref_description_transformation',
  ],
  'the protocol fixes the theme, so a catalog describes none': [
    'test_v09_get_renderer_capabilities_with_functions_and_theme',
    'test_v09_get_renderer_capabilities_multiple_catalogs',
  ],
  'a catalog has no version: each serves every dialect': ['test_multi_catalog_version_mismatch_error'],
  'the agent can never run a function that needs a gesture, as published 1.0 says': [
    'test_rpc_call_renderer_function_requires_user_activation',
  ],
};

/** The cases that we answer otherwise on purpose, each with its reason. */
export const differences = Object.fromEntries(
  Object.entries(reasons).flatMap(([reason, names]) => names.map((name) => [name, reason])),
);
