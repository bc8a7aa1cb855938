// The browser's storage. If it is switched off or full, the page works on without remembering.

function storage(name) {
  return {
    get(key) {
      try {
        return window[name].getItem(key);
      } catch {
        return null;
      }
    },
    // Returns whether it worked. A value of null removes the key.
    set(key, value) {
      try {
        if (value === null) window[name].removeItem(key);
        else window[name].setItem(key, value);
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const inBrowser = storage("localStorage");
export const inTab = storage("sessionStorage");
