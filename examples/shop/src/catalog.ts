import { ShopError } from "./input.js";

export interface Product {
  sku: string;
  name: string;
  price: number;
}

export interface Coupon {
  code: string;
  percent: number;
}

const PRODUCTS: Product[] = [
  { sku: "assam", name: "Assam, 250 g", price: 1250 },
  { sku: "sencha", name: "Sencha, 100 g", price: 990 },
  { sku: "teapot", name: "Cast-iron teapot", price: 4400 },
];

export const COUPONS = byCode([
  { code: "WELCOME", percent: 10 },
  { code: "SPRING", percent: 20 },
]);

export function findProduct(sku: string): Product {
  const product = PRODUCTS.find((candidate) => candidate.sku === sku);
  if (!product) throw new ShopError("We don't sell that.");
  return product;
}

function byCode(coupons: Coupon[]): Record<string, Coupon | undefined> {
  const table = Object.create(null);
  for (const coupon of coupons) table[coupon.code] = coupon;
  return table;
}
