import { addItem, applyCoupon, type Cart, removeItem, total } from "./cart.js";
import { ShopError, toQuantity } from "./input.js";

export interface Request {
  session: string;
  action: string;
  form: Record<string, string | undefined>;
}

const carts = new Map<string, Cart>();

export function handle({ session, action, form }: Request): { status: number; body: object } {
  const cart = carts.get(session) ?? { lines: [], coupons: [] };
  carts.set(session, cart);
  try {
    if (action === "add") addItem(cart, form.sku ?? "", toQuantity(form.quantity));
    else if (action === "remove") removeItem(cart, form.sku ?? "");
    else if (action === "coupon") applyCoupon(cart, form.code ?? "");
    else if (action !== "view") return { status: 404, body: {} };
    return { status: 200, body: { ...cart, total: total(cart) } };
  } catch (error) {
    if (error instanceof ShopError) return { status: 400, body: { message: error.message } };
    throw error;
  }
}
