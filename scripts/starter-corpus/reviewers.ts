export interface Reviewer {
  author: string;
  /** Absent where the document has had its dates removed. */
  date?: string;
}

export const buyer = { author: "Buyer Counsel", date: "2024-03-04T09:15:00Z" };
export const supplier = { author: "Supplier Counsel", date: "2024-03-06T14:40:00Z" };
export const finance = { author: "Finance Reviewer", date: "2024-03-08T11:05:00Z" };
export const compliance = { author: "Compliance Officer", date: "2024-03-11T16:20:00Z" };
