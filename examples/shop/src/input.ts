/** Its message is shown to the customer. */
export class ShopError extends Error {}

export type Quantity = number & { readonly checked: true };

export function toQuantity(value: unknown): Quantity {
  const quantity = Number(value);
  if (!Number.isInteger(quantity) || quantity < 1 || quantity > 99) {
    throw new ShopError("You can add between 1 and 99 at a time.");
  }
  return quantity as Quantity;
}
