/** The bytes cannot be read as a Word document. `isPackage` is false if they are not even a damaged one. */
export class Unreadable extends Error {
  constructor(
    readonly rule: string,
    message: string,
    readonly isPackage: boolean = true,
    readonly part: string = "",
  ) {
    super(message);
  }
}

export class MalformedXml extends Error {}
