import { COUPONS, type Coupon, findProduct, type Product } from "./catalog.js";
import { type Quantity, ShopError } from "./input.js";

const SHIPPING = 495;
const FREE_SHIPPING_FROM = 5000;

export interface Cart {
  lines: { product: Product; quantity: number }[];
  coupons: Coupon[];
}

export function addItem(cart: Cart, sku: string, quantity: Quantity): void {
  const line = cart.lines.find(({ product }) => product.sku === sku);
  if (line) line.quantity += quantity;
  else cart.lines.push({ product: findProduct(sku), quantity });
}

/** Takes a product out of the cart, if it is there. */
export function removeItem(cart: Cart, sku: string): void {
  const index = cart.lines.findIndex(({ product }) => product.sku === sku);
  cart.lines.splice(index, 1);
}

/** Adds the coupon with the code that the customer typed. */
export function applyCoupon(cart: Cart, code: string): void {
  const coupon = COUPONS[code];
  if (!coupon) throw new ShopError("We don't know that coupon.");
  cart.coupons.push(coupon);
}

/** What the customer pays, in cents. */
export function total(cart: Cart): number {
  if (cart.lines.length === 0) return 0;
  let goods = 0;
  for (const { product, quantity } of cart.lines) goods += product.price * quantity;
  for (const { percent } of cart.coupons) goods -= Math.round((goods * percent) / 100);
  return goods > FREE_SHIPPING_FROM ? goods : goods + SHIPPING;
}
