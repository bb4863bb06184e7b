// What the course needs from the browser. JupyterLab loads this file as it is, with no build step.
// It must stay out of a folder called static/, whose files browsers are told to keep for a year.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const EXPLORER = ".cardlab-explorer";
  const SLIDE = { width: 1140, height: 660, leastScale: 0.5 }; // in CSS pixels, before scaling
  const styles = new URL("plugin.css", document.currentScript.src);

  const presenting = (panel) => panel.hasClass("jp-Deck");

  // An explorer's output without its live half, showing the setting that it was left at.
  function still(cell, output, index) {
    if (!output.metadata?.cardlab || !output.data[WIDGET]) return output;
    const { [WIDGET]: _, ...data } = output.data;
    const caption = cell.outputArea.widgets[index]?.node.querySelector(`${EXPLORER} template`);
    if (caption) {
      const picture = caption.parentNode.innerHTML.replace(caption.outerHTML, "");
      data["text/html"] = caption.innerHTML + picture;
      data["text/plain"] = caption.dataset.text;
    }
    return { ...output, data };
  }

  // A widget is dead without its kernel, so a still takes its place: in the file, and on the page.
  function keepStills(panel, model) {
    const toJSON = model.toJSON.bind(model);
    model.toJSON = () => {
      const notebook = toJSON();
      if (panel.isDisposed) return notebook; // another view of the same file is still open
      notebook.cells.forEach((json, i) => {
        json.outputs &&= json.outputs.map((out, j) => still(panel.content.widgets[i], out, j));
      });
      return notebook;
    };
    const freeze = () => {
      for (const cell of panel.content.widgets) {
        cell.model.outputs?.toJSON().forEach((output, index) => {
          const frozen = still(cell, output, index);
          if (frozen !== output) cell.model.outputs.set(index, frozen);
        });
      }
    };
    const session = panel.sessionContext;
    session.kernelChanged.connect((_, change) => change.oldValue && freeze(), panel);
    session.statusChanged.connect((_, now) => /restarting|dead/.test(now) && freeze(), panel);
    for (const type of ["pointerup", "keyup"]) {
      const touch = (event) => event.target.closest(EXPLORER) && (model.dirty = true);
      panel.node.addEventListener(type, touch);
    }
  }

  // Download takes the notebook from the page, so it works even after the server has gone.
  function downloadWhatIsShown(context) {
    context.download = async () => {
      const file = new Blob([JSON.stringify(context.model.toJSON(), null, 1)]);
      const link = document.createElement("a");
      link.href = URL.createObjectURL(file);
      link.download = context.localPath.split("/").pop();
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    };
  }

  // The file list downloads from the disk, so open notebooks are saved first.
  function saveBeforeListDownloads(app) {
    const execute = app.commands.execute.bind(app.commands);
    const saveAll = () => {
      const open = new Set([...app.shell.widgets("main")].map((widget) => widget.context));
      return Promise.all([...open].map((context) => context?.model.dirty && context.save()));
    };
    app.commands.execute = (id, args) =>
      id === "filebrowser:download" ? saveAll().then(() => execute(id, args)) : execute(id, args);
  }

  // The slide show focuses the active cell whenever the notebook becomes saved or unsaved.
  // This handler is connected before its own, and makes that one call do nothing.
  function keepFocus(panel, model) {
    model.stateChanged.connect(() => {
      const node = panel.content.activeCell?.node;
      if (!node || !presenting(panel)) return;
      node.focus = () => {};
      queueMicrotask(() => delete node.focus);
    }, panel);
  }

  function guardControls(panel) {
    // A click anywhere on a slider hands it the arrow keys.
    panel.node.addEventListener("pointerdown", (event) => {
      const handle = event.target.closest(`${EXPLORER} .widget-slider`)?.querySelector(".noUi-handle");
      if (handle) addEventListener("pointerup", () => handle.focus(), { once: true });
    });
    // On a control or a slide, a stray key must not cut, retype or fold a cell. Space still works.
    panel.node.addEventListener("keydown", (event) => {
      const { key, target } = event;
      if (event.ctrlKey || event.metaKey || event.altKey || target.matches(":read-write")) return;
      const stray = target.closest(EXPLORER) ? /^(\S|Arrow\w+)$/ : presenting(panel) && /^\S$/;
      if (stray && stray.test(key)) event.stopPropagation();
    });
  }

  // A clicker's keys turn the page wherever the focus is. Running a cell stays on its result.
  function addSlideKeys(panel, app) {
    const onKey = (event) => {
      const runs = event.key === "Enter" && event.shiftKey && panel.content.activeCell?.outputArea;
      const turn = { PageDown: "deck:forward", PageUp: "deck:back" }[event.key];
      if (!presenting(panel) || !(runs || turn)) return;
      event.preventDefault();
      event.stopPropagation();
      app.commands.execute(turn ?? "notebook:run-cell");
    };
    panel.node.addEventListener("keydown", onKey, true);
  }

  // Every slide is scaled to the screen, and one that has grown too tall is scaled down to fit.
  function fitSlides(panel) {
    const content = panel.content.viewportNode;
    const fit = () => {
      if (!presenting(panel)) return;
      const { clientWidth: width, clientHeight: height } = panel.node;
      const usual = Math.min(width / SLIDE.width, height / SLIDE.height);
      const fitting = (height - 16) / content.offsetHeight;
      const scale = Math.max(Math.min(usual, fitting), usual * SLIDE.leastScale);
      // These go on the body because the slide show wipes the style of the notebook's own nodes.
      document.body.style.setProperty("--cardlab-scale", scale);
      document.body.style.setProperty("--cardlab-width", `${width / usual}px`);
    };
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    observer.observe(panel.node);
    observer.observe(content);
    panel.disposed.connect(() => observer.disconnect());
  }

  function activate(app) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: styles });
    document.head.append(link);
    saveBeforeListDownloads(app);
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel, context) {
        keepStills(panel, context.model);
        downloadWhatIsShown(context);
        keepFocus(panel, context.model);
        guardControls(panel);
        addSlideKeys(panel, app);
        fitSlides(panel);
      },
    });
  }

  const plugin = { id: "cardlab:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {}).cardlab = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
