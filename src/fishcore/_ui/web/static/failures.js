// The two ways in which a question can fail.

// It was understood, and the answer is no. Asking again would not help.
export class Refusal extends Error {}

// There was no answer, or only a part of one.
export class Outage extends Error {}
