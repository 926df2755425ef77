// The few types of node-llama-cpp 3.21.1 that are used here. It is not installed with the project, so its own
// types cannot be imported; the tests run the real runtime instead.

export type Token = number;

export interface Runtime {
  getLlama(options: {
    build: "never";
    skipDownload: true;
    progressLogs: false;
    logLevel: "disabled";
  }): Promise<Llama>;
  resolveChatWrapper(model: LlamaModel, options: { warningLogs: false }): ChatWrapper;
  LlamaGrammarEvaluationState: new (options: { model: LlamaModel; grammar: object }) => object;
}

export interface Llama {
  readonly cpuMathCores: number;
  maxThreads: number;
  loadModel(options: { modelPath: string; loadSignal: AbortSignal }): Promise<LlamaModel>;
  createGrammar(options: { grammar: string }): Promise<object>;
  dispose(): Promise<void>;
}

export interface LlamaModel {
  readonly tokenizer: object;
  readonly trainContextSize: number;
  readonly fileInsights: { totalParameters: number };
  readonly fileInfo: { metadata: { tokenizer: { ggml: { model: string; tokens: string[] } } } };
  detokenize(tokens: Token[]): string;
  createContext(options: {
    contextSize: { max: number };
    createSignal: AbortSignal;
  }): Promise<{ getSequence(): Sequence }>;
}

export interface Sequence {
  readonly contextSize: number;
  readonly nextTokenIndex: number;
  adaptStateToTokens(tokens: Token[], allowShift: false): Promise<void>;
  evaluateWithoutGeneratingNewTokens(tokens: Token[]): Promise<void>;
  evaluate(
    tokens: Token[],
    options: {
      grammarEvaluationState: object;
      temperature: number;
      minP: number;
      seed: number;
      repeatPenalty: {
        punishTokens: () => Token[];
        maxPunishTokens: number;
        penalty: number;
        frequencyPenalty: number;
      };
    },
  ): AsyncIterable<Token>;
}

export type ChatItem = { type: "system" | "user"; text: string } | { type: "model"; response: string[] };

export interface ChatWrapper {
  generateContextState(options: { chatHistory: ChatItem[] }): {
    contextText: { tokenize(tokenizer: object): Token[] };
  };
}
