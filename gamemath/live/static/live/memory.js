// Where an explorer's values are kept: in the page's address, and in this tab of the browser.
// Values are texts, or a File, by the name of their control.
(() => {
  "use strict";
  const live = window.gamemathLive;
  const LONGEST_ADDRESS = 7000; // servers refuse much more
  const OTHERS_KEYS = /^(highlight|utm_.*|.*clid)$/; // put in an address by search, or by other sites
  const MOST_EARLIER = 20;

  // The address holds each value that is neither its default nor private. Text that is too long
  // for it is kept with the page's entry in the history, as `long`.
  live.inAddress = (controls, anchor) => {
    const shared = controls.filter(({ secret }) => !secret);
    const keys = () => [...new URLSearchParams(location.search).keys()];
    let entry; // the entry of the history that was last read or written

    const atExplorer = () => Object.assign(new URL(location.href), { search: "", hash: anchor });

    function write(values, address = atExplorer()) {
      const long = [];
      for (const { name, start } of shared) {
        if (values[name] === start) continue;
        address.searchParams.set(name, values[name]);
        if (address.href.length > LONGEST_ADDRESS) {
          address.searchParams.delete(name);
          long.push([name, values[name]]);
        }
      }
      history.replaceState({ long }, "", address);
      entry = { search: location.search, long };
    }

    function read() {
      // A link within the page makes a new entry with the same query, and changes no value.
      const inherited = location.search === entry?.search ? entry.long : [];
      const long = history.state?.long ?? inherited;
      history.replaceState({ long }, "");
      entry = { search: location.search, long };
      const asked = new Map([...new URLSearchParams(location.search), ...long]);
      return Object.fromEntries(shared.map(({ name, start }) => [name, asked.get(name) ?? start]));
    }

    const isOurs = (key) => shared.some(({ name }) => name === key);
    return {
      read,
      write,
      // Whether the reader has just followed a link that sets no value, such as one in the sidebar.
      isNewAndBare: () => !history.state?.long && !keys().some(isOurs),
      unknownKeys: () => keys().filter((key) => !isOurs(key) && !OTHERS_KEYS.test(key)),
      holds: ({ name, secret }) => !secret && keys().includes(name),
    };
  };

  // The tab holds the `latest` values, private text included, and the `earlier` ones that were
  // replaced, newest first. It sends them nowhere, and drops them when it is closed.
  live.inTab = (key, defaults) => {
    // A later version of the page may have other controls.
    const complete = (values) =>
      Object.fromEntries(Object.entries(defaults).map(([name, start]) => [name, values?.[name] ?? start]));
    const withoutFiles = (_, value) => (value instanceof File ? undefined : value);

    function read() {
      try {
        const { latest, earlier } = JSON.parse(sessionStorage.getItem(key));
        return { latest: complete(latest), earlier: earlier.map(complete) };
      } catch {
        return { latest: { ...defaults }, earlier: [] }; // a first visit, or storage is blocked
      }
    }

    // Says whether the latest values were stored. If there is no room, the earlier ones give way.
    function write(latest, earlier) {
      for (const count of [MOST_EARLIER, 1, 0]) {
        try {
          sessionStorage.setItem(key, JSON.stringify({ latest, earlier: earlier.slice(0, count) }, withoutFiles));
          return true;
        } catch {
          continue;
        }
      }
      return false;
    }

    return { read, write };
  };
})();
