// What the scripts may assume of a page. A selector does not tell the checker which element it
// finds, so each is taken for a Part. A misspelt property or a wrong call is still caught.

type Fields = Iterable<Part> & Record<string, Part & Iterable<Part>>;

type Listens = <Name extends string>(
  name: Name,
  listener: (
    event: { target: Part } & (Name extends keyof DocumentEventMap
      ? DocumentEventMap[Name]
      : Name extends keyof WindowEventMap
        ? WindowEventMap[Name]
        : CustomEvent),
  ) => unknown,
  options?: boolean | AddEventListenerOptions,
) => void;

interface Part
  extends HTMLInputElement,
    Pick<HTMLAnchorElement, "href" | "search">,
    Pick<HTMLDetailsElement, "open">,
    Pick<HTMLFormElement, "requestSubmit">,
    Pick<HTMLSelectElement, "options" | "selectedIndex">,
    Pick<HTMLTemplateElement, "content">,
    Pick<HTMLTimeElement, "dateTime"> {
  elements: Fields;
  readonly parentElement: Part;
  readonly firstElementChild: Part;
  readonly nextElementSibling: Part;
  cloneNode(deep?: boolean): Part;
  addEventListener: Listens;
}

interface ParentNode {
  querySelector(selector: string): Part;
  querySelectorAll(selector: string): NodeListOf<Part>;
}

interface Document {
  getElementById(id: "entry" | "ask" | "agree" | "start" | "conflict"): Part & HTMLFormElement;
  getElementById(id: string): Part;
  addEventListener<Name extends keyof DocumentEventMap>(
    name: Name,
    listener: (event: { target: Part } & DocumentEventMap[Name]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

interface Window {
  addEventListener<Name extends "click" | "submit">(
    name: Name,
    listener: (event: { target: Part } & WindowEventMap[Name]) => unknown,
  ): void;
}

interface Performance {
  getEntriesByType(type: "navigation"): PerformanceNavigationTiming[];
}

interface DocumentFragment {
  readonly firstElementChild: Part;
}

interface Element {
  closest(selector: string): Part;
}

declare const htmx: {
  onLoad(listener: (drawn: Part) => void): void;
  on(event: string, listener: (event: CustomEvent & { target: Part }) => void): void;
  trigger(part: Element, event: string): void;
  ajax(verb: string, path: string, swap: { source: Element; target: Element; select: string }): void;
  process(part: Element): void;
};

interface Navigator {
  readonly standalone?: boolean; // Safari's own
}
