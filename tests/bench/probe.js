// Added to pages under measurement, before their own scripts. It only watches.

window.probe = { frames: [], busy: 0, memory: null };

// Every callback that the page registers is Python's, or the loader's before the game is ready.
function timed(callback, isFrame) {
  return (...values) => {
    const start = performance.now();
    try {
      return callback(...values);
    } finally {
      probe.busy += performance.now() - start;
      if (isFrame) {
        probe.frames.push(probe.busy); // with the input and timers handled since the last frame
        probe.busy = 0;
      }
    }
  };
}

const requestFrame = requestAnimationFrame.bind(window);
window.requestAnimationFrame = (callback) => requestFrame(timed(callback, true));
probe.nextFrame = () => new Promise(requestFrame);

const setTimer = setTimeout.bind(window);
window.setTimeout = (callback, ...rest) => setTimer(timed(callback), ...rest);

const listen = EventTarget.prototype.addEventListener;
EventTarget.prototype.addEventListener = function (kind, callback, options) {
  const isInput = /^(key|click)/.test(kind);
  return listen.call(this ?? window, kind, isInput ? timed(callback) : callback, options);
};

const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (module, imports) => {
  const instance = await instantiate(module, imports);
  probe.memory ??= instance.exports?.memory ?? imports?.env?.memory;
  return instance;
};

// Taps keys at a steady pace, and returns each frame's time in callbacks.
probe.type = async (keys, pace) => {
  probe.frames = [];
  probe.busy = 0;
  const start = performance.now();
  for (const [number, key] of keys.entries()) {
    for (const kind of key ? ["keydown", "keyup"] : []) {
      document.body.dispatchEvent(new KeyboardEvent(kind, { key, code: key, bubbles: true }));
    }
    await new Promise((resolve) => setTimer(resolve, start + (number + 1) * pace - performance.now()));
  }
  return { frames: probe.frames, ms: performance.now() - start };
};

// Clicks an element, and returns the time in callbacks up to a few frames later.
probe.click = async (selector) => {
  probe.frames = [];
  probe.busy = 0;
  document.querySelector(selector).click();
  const handling = probe.busy;
  probe.busy = 0;
  for (let frame = 0; frame < 3; frame++) await probe.nextFrame();
  return { handling, frames: probe.frames };
};

// Clicks a button, and returns the time until it has gone and each frame's time in callbacks.
probe.clickAndWait = async (selector) => {
  probe.frames = [];
  const [button, start] = [document.querySelector(selector), performance.now()];
  button.click();
  while (!button.hidden) await probe.nextFrame();
  return { ms: performance.now() - start, frames: probe.frames };
};
