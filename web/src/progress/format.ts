import { FACTS, type RatingStep } from "../rules";

export const RATINGS = new Map(FACTS.levels.map(([level, , rating]) => [level, rating]));

export const ratingText = ({ rating, isProvisional }: RatingStep): string => `${rating}${isProvisional ? "?" : ""}`;

export const changeText = (step: RatingStep): string =>
  `${ratingText(step)} (${step.change < 0 ? "−" : "+"}${Math.abs(step.change)})`;
