import { type InitializeHook, isBuiltin, type ResolveHook } from "node:module";

// Loader hooks for the module host. They let the files under one URL import packages that are installed at another.

export interface Redirection {
  readonly under: string;
  readonly from: string;
}

let redirection: Redirection;

export const initialize: InitializeHook<Redirection> = (given) => {
  redirection = given;
};

export const resolve: ResolveHook = async (specifier, context, next) => {
  const { parentURL } = context;
  const isPackage = !/^([./#]|[a-z]+:)/i.test(specifier) && !isBuiltin(specifier);
  if (!isPackage || !parentURL?.startsWith(redirection.under)) return next(specifier, context);
  return next(specifier, { ...context, parentURL: redirection.from });
};
