export type Params = Readonly<Partial<Record<string, string | number>>>;

/** `{max}` stands for that parameter. */
export type Template = readonly [english: string, chinese: string];

/** An error's words, which may depend on its parameters. */
export type Words = Template | ((params: Params) => Template);

export type WordsByCode = Readonly<Partial<Record<string, Words>>>;
