/** The files of each runtime of engine/hookrun/guest. site/offline.go keeps them out of what is stored unasked. */
export const runtimeAssets = {
  node: ["node.wasm"],
  typescript: ["typescript.wasm"],
  python: ["python.wasm", "python.zip"],
} as const;

export type RuntimeName = keyof typeof runtimeAssets;
