import assert from "node:assert/strict";
import { test } from "node:test";
import { addItem, applyCoupon, type Cart, removeItem, total } from "../src/cart.js";
import { toQuantity } from "../src/input.js";

function cartWith(...skus: string[]): Cart {
  const cart: Cart = { lines: [], coupons: [] };
  for (const sku of skus) addItem(cart, sku, toQuantity(1));
  return cart;
}

test("a small order pays for shipping", () => {
  assert.equal(total(cartWith("assam")), 1745);
});

test("a large order ships free", () => {
  assert.equal(total(cartWith("teapot", "assam")), 5650);
});

test("a coupon comes off the goods, not the shipping", () => {
  const cart = cartWith("assam");
  applyCoupon(cart, "WELCOME");
  assert.equal(total(cart), 1620);
});

test("a removed product is not charged for", () => {
  const cart = cartWith("assam", "sencha");
  removeItem(cart, "assam");
  assert.equal(total(cart), 1485);
});
