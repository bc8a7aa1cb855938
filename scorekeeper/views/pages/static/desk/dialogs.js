// Asks before a change, and hands over what an answer holds: a link, a page to print or a file.

const question = document.querySelector("#question");
const link = document.querySelector("#link");

// The button that says yes repeats the one that was pressed. The focus starts on the other.
export function ask(text, pressed) {
  const yes = question.querySelector("[value=yes]");
  question.querySelector("p").textContent = text;
  yes.textContent = pressed?.textContent ?? yes.dataset.label;
  yes.className = pressed?.classList.contains("danger") ? "primary danger" : "primary";
  question.returnValue = "";
  question.showModal();
  return new Promise((answer) => {
    question.addEventListener("close", () => answer(question.returnValue === "yes"), { once: true });
  });
}

export function showLink({ url, qr }, title, about = "") {
  const anchor = link.querySelector("a");
  anchor.href = anchor.textContent = url;
  link.querySelector("h2").textContent = title;
  link.querySelector(":scope > p").textContent = about;
  link.querySelector("img").src = qr;
  link.showModal();
}

// The page is printed from a frame of its own. Our content policy holds in that frame and forbids
// inline styles, so they are taken out of the page and handed over through the CSS object model.
export function printPage(html) {
  document.querySelector("#paper")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { id: "paper", className: "unseen", inert: true });
  document.body.append(frame);
  const { contentWindow: view, contentDocument: paper } = frame;
  const style = new view.CSSStyleSheet();
  const unstyled = html.replace(/<style>(.*?)<\/style>/s, (_all, rules) => style.replaceSync(rules) ?? "");
  paper.write(unstyled.replaceAll(' style="', ' data-style="'));
  paper.close();
  paper.adoptedStyleSheets = [style];
  for (const each of paper.querySelectorAll("[data-style]")) each.style.cssText = each.dataset.style;
  Promise.allSettled([...paper.images].map((image) => image.decode())).then(() => view.print());
}

link.addEventListener("done", () => link.querySelector(".warning").remove());

export function saveFile(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}
