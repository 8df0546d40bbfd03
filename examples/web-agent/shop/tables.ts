// The shop's database. Its rows are made up, and the same on every visit.

/** What a column holds, and its value in the row with this id, given a number that looks random. */
type Column = [description: string, value: (random: number, id: number) => string | number];

interface Table {
  readonly rows: number;
  readonly columns: Readonly<Record<string, Column>>;
}

const id: Column = ["The row's id", (_, id) => id];
const upTo = (what: string, most: number): Column => [`${what}, from 1 to ${most}`, (random) => 1 + (random % most)];
const euros = (what: string, most: number): Column => [
  `${what} in euros, such as 19.90`,
  (random) => ((500 + (random % (most * 100))) / 100).toFixed(2),
];
const day = (what: string): Column => [
  `The day of ${what}, such as 2025-03-14`,
  (random) => new Date(Date.UTC(2025, 0, 1 + (random % 365))).toISOString().slice(0, 10),
];
/** A value that is listed twice is twice as common. */
const oneOf = (what: string, ...values: string[]): Column => [
  `${what}: ${[...new Set(values)].join(", ")}`,
  (random) => values[random % values.length]!,
];

const country = oneOf("The country's code", "DE", "DE", "DE", "FR", "FR", "NL", "AT", "ES", "IT", "PL");
const order = upTo("The order's id", 5000);
const customer = upTo("The customer's id", 800);
const product = upTo("The product's id", 60);

export const TABLES: Readonly<Record<string, Table>> = {
  orders: {
    rows: 5000,
    columns: {
      id,
      day: day("the order"),
      customer,
      product,
      country,
      status: oneOf("The order's state", "paid", "paid", "paid", "paid", "paid", "open", "refunded"),
      total: euros("The order's total", 240),
    },
  },
  customers: {
    rows: 800,
    columns: {
      id,
      joined: day("the first visit"),
      country,
      kind: oneOf("The kind of account", "private", "private", "business"),
      source: oneOf("How the customer found the shop", "search", "search", "friend", "advert"),
      newsletter: oneOf("Whether the customer takes the newsletter", "yes", "no"),
    },
  },
  products: {
    rows: 60,
    columns: {
      id,
      category: oneOf("The category", "mugs", "teapots", "plates", "bowls", "vases"),
      colour: oneOf("The glaze", "white", "blue", "green", "black"),
      price: euros("The price with VAT", 80),
      grams: upTo("The weight in grams", 2000),
      stock: upTo("The number in stock", 300),
    },
  },
  reviews: {
    rows: 1200,
    columns: {
      id,
      day: day("the review"),
      customer,
      product,
      stars: upTo("The rating", 5),
      state: oneOf("The review's state", "published", "published", "published", "held"),
    },
  },
  shipments: {
    rows: 3000,
    columns: {
      id,
      order,
      sent: day("dispatch"),
      carrier: oneOf("The carrier", "DHL", "DHL", "DPD", "GLS", "UPS"),
      days: upTo("The days until delivery", 9),
      cost: euros("What the carrier charged", 20),
    },
  },
  tickets: {
    rows: 900,
    columns: {
      id,
      order,
      opened: day("the customer's first message"),
      topic: oneOf("The topic", "delivery", "delivery", "damage", "coupon", "invoice"),
      channel: oneOf("How it came in", "email", "chat", "phone"),
      hours: upTo("The hours until it was solved", 96),
    },
  },
};

/** The rows whose cells equal those of `filter`, as CSV. */
export function exportTable({ rows, columns }: Table, filter: Readonly<Record<string, unknown>> = {}): string {
  let seed = rows;
  function random(): number {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed;
  }
  const names = Object.keys(columns);
  const all = Array.from({ length: rows }, (_, at) => names.map((name) => columns[name]![1](random(), at + 1)));
  const chosen = all.filter((row) => names.every((name, at) => !filter[name] || filter[name] === String(row[at])));
  return [names, ...chosen].map((row) => row.join(",")).join("\n");
}
