"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const language = document.documentElement.lang;

const sayer = words => (key, details = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => details[name]);

// As in the engine, case, accents and punctuation do not count, and ü is both u and ue.
const letters = {{ letters | tojson }};
const fold = text => text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f'’`ʼ]/g, "")
  .replace(/./gu, each => letters[each] ?? each).replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim() || text.trim();
const formsOf = name => [name, name.normalize("NFC").replace(/[äöü]/gi, "$&e")].map(fold);
const squash = form => form.replaceAll(" ", "");
const isFoundBy = (search, name) => formsOf(search).some(
  typed => formsOf(name).some(form => typed.split(" ").every(word => squash(form).includes(word))));

const tone = value => value > 0 ? "gain" : value < 0 ? "loss" : "muted";

const formats = {};
function number(value, decimals = 0, signDisplay = "auto") {
  const options = {minimumFractionDigits: decimals, maximumFractionDigits: decimals, useGrouping: false, signDisplay};
  return (formats[[decimals, signDisplay]] ??= new Intl.NumberFormat(language, options)).format(value);
}
const signed = (value, decimals = 0) => number(value, decimals, "exceptZero");

// Children that are strings become text, so no name is ever read as markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}
const make = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const facts = (say, pairs) => make("dl", {class: "facts"}, pairs.filter(Boolean).map(
  ([key, value]) => make("div", {}, make("dt", {}, say(key)), make("dd", {id: key}, value))));
