import type { Cell } from "../board/layout";

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

export const number = (value: number): string => NUMBER.format(value);
export const place = (cell: Cell): string => `(${cell.join(", ")})`;
export const milliseconds = (value: number): string => `${value.toFixed(value < 1 ? 2 : 1)} ms`;
export const count = (value: number, noun: string): string =>
  `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const sentence = (text: string): string =>
  text.charAt(0).toUpperCase() + text.slice(1).replace(/\.?$/, ".");
