// Building blocks. The server joins these files, in name order, into one function.

// Strings become text nodes, so nothing that passes through here is parsed as HTML.
function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

const ICONS = {
  chat: "M21 11.5a8.5 8.5 0 0 1-12.4 7.6L3 21l1.9-5.6A8.5 8.5 0 1 1 21 11.5ZM9 10h7M9 13.5h4",
  close: "M6 6l12 12M18 6 6 18",
  down: "M7 10l5 5 5-5",
  send: "M12 19V5M6 11l6-6 6 6",
  person: "M16 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0ZM4.5 21a7.5 6 0 0 1 15 0",
  box: "M12 3l8 4.5v9L12 21l-8-4.5v-9ZM4 7.5l8 4.5 8-4.5M12 12v9",
  truck: "M5 17H2V6h12v11H9M14 9h4l4 4v4h-2M14 17h2M9 17a2 2 0 1 1-4 0 2 2 0 0 1 4 0ZM20 17a2 2 0 1 1-4 0 2 2 0 0 1 4 0Z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  clock: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0ZM12 7v5l3 2",
  alert: "M12 3.5 22 20H2ZM12 10v4M12 17v.1",
  back: "M9 14 4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  coin: "M3 6h18v12H3ZM3 10h18M7 14.5h3",
  camera: "M3 8h4l2-3h6l2 3h4v11H3ZM15.5 13a3.5 3.5 0 1 1-7 0 3.5 3.5 0 0 1 7 0Z",
  thumb: "M7 11v9H3v-9ZM7 11l4-8a2.5 2.5 0 0 1 2.5 3l-.7 3H19a2 2 0 0 1 2 2.4l-1.4 7A2 2 0 0 1 17.6 20H7",
  page: "M6 3h8l4 4v14H6ZM14 3v4h4M9 12h6M9 16h6",
  lock: "M5 11h14v10H5ZM8 11V7a4 4 0 0 1 8 0v4",
};

function icon(name) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const svg = make("svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(make("path")).setAttribute("d", ICONS[name]);
  return svg;
}

// ASCII only, because Chinese runs on after an address with no space; and no closing punctuation.
const ADDRESS = /(https?:\/\/[\w\-.~:/?#@!$&*+,;=%]*[\w/=#-])/i;

const link = (url, text) => el("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, text);

function linked(text) {
  return text.split(ADDRESS).map((part, index) => {
    const url = index % 2 && listed(part);
    return url ? link(url, part) : part;
  });
}

function listed(address) {
  try {
    const url = new URL(address);
    return !url.username && !url.password && config.link_hosts.includes(url.host) ? url.href : null;
  } catch {
    return null;
  }
}

function word(key, language, values = {}) {
  const text = config.strings[language]?.[key] ?? config.strings.en[key] ?? key;
  return text.replace(/\{(\w+)\}/g, (whole, name) => ({ shop: config.name, ...values })[name] ?? whole);
}

// "zh-CN" gives "zh"; a language that has no words gives undefined.
function spoken(locale) {
  const tag = (locale ?? "").toLowerCase();
  return [tag, tag.split(/[-_]/)[0]].find((language) => Object.hasOwn(config.strings, language));
}

// The shop's colour, and shades of it that meet WCAG AA whatever that colour is.
function palette(colour) {
  const canvas = el("canvas").getContext("2d");
  canvas.fillStyle = colour; // reads back as #rrggbb, or as rgba() when translucent
  const hex = canvas.fillStyle.match(/^#(..)(..)(..)$/);
  const brand = hex ? hex.slice(1).map((pair) => parseInt(pair, 16)) : [15, 118, 110];
  const grey = (level) => [level, level, level];
  const luminance = (rgb) =>
    rgb.reduce((sum, value, i) => {
      const linear = value <= 10 ? value / 3295 : ((value / 255 + 0.055) / 1.055) ** 2.4;
      return sum + linear * [0.2126, 0.7152, 0.0722][i];
    }, 0.05);
  const contrast = (a, b) => Math.max(luminance(a) / luminance(b), luminance(b) / luminance(a));
  const readable = (background, towards) => {
    let shade = brand;
    while (contrast(shade, background) < 4.6) shade = shade.map((value) => value + (towards - value) * 0.08);
    return shade;
  };
  return {
    "--brand": brand,
    "--on-brand": grey(contrast(brand, grey(255)) >= 4.5 ? 255 : 0),
    "--accent-light": readable(grey(238), 0),
    "--accent-dark": readable(grey(66), 255),
  };
}
