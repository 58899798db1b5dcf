import type { RatingStep } from "../rules";

export const ratingText = ({ rating, isProvisional }: RatingStep): string => `${rating}${isProvisional ? "?" : ""}`;

export const changeText = (step: RatingStep): string =>
  `${ratingText(step)} (${step.change < 0 ? "−" : "+"}${Math.abs(step.change)})`;
