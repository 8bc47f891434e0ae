"""Makes a browser's storage run out.

Chromium's own quota counts the database's files, which grow and shrink as it tidies them. So it can
leave no room or plenty, but not a given amount. For that, the records' bytes are counted instead.
"""

from tab import Tab, Visitor

PLENTY = 100_000_000

# Refuses a transaction that would take the records past the cookie `limit`, as a full disk does.
COUNTING = """
    let sizes = new Map();
    const total = (sizes) => [...sizes.values()].reduce((sum, size) => sum + size, 0);
    window.storedBytes = () => total(sizes);

    const store = IDBObjectStore.prototype;
    const { getAll, put, delete: remove } = store;
    const { commit } = IDBTransaction.prototype;
    store.getAll = function () {
        const request = getAll.call(this);
        request.addEventListener('success', () => {
            sizes = new Map(request.result.map((file) => [file.name, file.bytes.length]));
        });
        return request;
    };
    store.put = function (file) {
        (this.transaction.sizes ??= new Map(sizes)).set(file.name, file.bytes.length);
        return put.call(this, file);
    };
    store.delete = function (name) {
        (this.transaction.sizes ??= new Map(sizes)).delete(name);
        return remove.call(this, name);
    };
    IDBTransaction.prototype.commit = function () {
        const limit = Number(document.cookie.match(/limit=(\\d+)/)?.[1] ?? Infinity);
        if (total(this.sizes) <= Math.max(limit, total(sizes))) {
            sizes = this.sizes;
            return commit.call(this);
        }
        Object.defineProperty(this, 'error', { value: new DOMException('', 'QuotaExceededError') });
        this.abort();
    };
"""


def set_real_quota(tab: Tab, size: int) -> None:
    fill_local_storage(tab)
    tab.evaluate("navigator.serviceWorker.ready.then(() => {})")
    session = tab.page.context.new_cdp_session(tab.page)
    quota = {"origin": tab.evaluate("origin"), "quotaSize": size}
    session.send("Storage.overrideQuotaForOrigin", quota)


def count_stored_bytes(visitor: Visitor) -> None:
    """Must come before the site is opened, for `leave_room` to work."""
    visitor.context.add_init_script(COUNTING)


def leave_room(tab: Tab, room: int) -> None:
    """Lets the database grow by only so many bytes."""
    fill_local_storage(tab)
    tab.evaluate(f"document.cookie = `limit=${{storedBytes() + {room}}}`")


def fill_local_storage(tab: Tab) -> None:
    """As another site on the same host might."""
    tab.page.evaluate("""() => {
        for (let size = 1 << 23; size; size >>= 1) {
            try { localStorage[size] ??= 'x'.repeat(size); } catch {}
        }
    }""")
