// What the course needs from the browser. JupyterLab loads this file as it is, with no build step.
// It must stay out of a folder called static/, whose files browsers are told to keep for a year.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const EXPLORER = ".cardlab-explorer";
  const SOLUTION = ".cardlab-solution";
  const SLIDE = { width: 1140, height: 660, leastScale: 0.5 }; // in CSS pixels, before scaling
  const styles = new URL("plugin.css", document.currentScript.src);

  const presenting = (panel) => panel?.hasClass("jp-Deck");
  const hasTag = (cell, tag) => cell.model.type === "code" && cell.model.getMetadata("tags")?.includes(tag);

  // An explorer's output without its live half, showing the setting that it was left at.
  function still(cell, output, index) {
    if (!output.data?.[WIDGET]) return output;
    if (!output.metadata?.cardlab) return hasTag(cell, "widget") ? plainStill(cell, output) : output;
    const { [WIDGET]: _, ...data } = output.data;
    const caption = cell.outputArea.widgets[index]?.node.querySelector(`${EXPLORER} template`);
    if (caption) {
      const picture = caption.parentNode.innerHTML.replace(caption.outerHTML, "");
      data["text/html"] = caption.innerHTML + picture;
      data["text/plain"] = caption.dataset.text;
    }
    return { ...output, data };
  }

  // The same for a control that a student built, which has only what it printed and plotted.
  function plainStill(cell, output) {
    const note = "Run this cell for live controls.";
    const drawn = [...cell.outputArea.node.querySelectorAll(".widget-output :is(pre, img)")];
    const html = `<b>${note}</b>${drawn.map((node) => node.outerHTML).join("")}`;
    return { ...output, data: { "text/plain": note, "text/html": html } };
  }

  // Running a cell unfolds it. Only running that one cell, or a slide show, is asking to see it.
  function foldAnswers(panel, folded) {
    for (const cell of panel.content.widgets.filter((cell) => hasTag(cell, "answer"))) {
      cell.addClass("cardlab-answer");
      cell.outputHidden = folded;
    }
  }

  function foldAfterRunAll(app) {
    app.commands.commandExecuted.connect(async (_, { id, result }) => {
      const panel = app.shell.currentWidget;
      if (!/^notebook:(run-all-cells|run-all-below|restart-run-all)$/.test(id)) return;
      await result;
      if (!panel.isDisposed && !presenting(panel)) foldAnswers(panel, true);
    });
  }

  // An answer is saved folded, as refresh stores it: with an empty output for its bar to quote.
  function saveFolded(json) {
    json.metadata.collapsed = true;
    json.metadata.jupyter = { ...json.metadata.jupyter, outputs_hidden: true };
    if (JSON.stringify(json.outputs[0]?.data) === "{}") return;
    json.outputs.unshift({ output_type: "display_data", data: {}, metadata: {} });
  }

  // A widget is dead without its kernel, so a still takes its place: in the file, and on the page.
  function keepStills(panel, model) {
    const toJSON = model.toJSON.bind(model);
    model.toJSON = () => {
      const notebook = toJSON();
      if (panel.isDisposed) return notebook; // another view of the same file is still open
      notebook.cells.forEach((json, i) => {
        const cell = panel.content.widgets[i];
        json.outputs &&= json.outputs.map((out, j) => still(cell, out, j));
        if (hasTag(cell, "answer")) saveFolded(json);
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

  // A solution brings those of the tasks that it calls, which the class has seen already.
  function withoutEarlierTasks(code) {
    const parts = code.split(/^(?=def )/m);
    return parts.filter((part, i) => i === parts.length - 1 || !part.startsWith("def my_")).join("");
  }

  // The step after an unsolved task shows its solution, which is never stored. True if it does.
  function showSolution(panel) {
    const cell = panel.content.activeCell;
    const kernel = panel.sessionContext.session?.kernel;
    const name = cell.outputArea && cell.model.sharedModel.source.match(/^check\((["']\w+["'])/m)?.[1];
    if (!name || !kernel || cell.node.querySelector(SOLUTION)) return false;
    if (cell.model.outputs.toJSON().some((output) => output.metadata?.verdict === "right")) return false;
    const box = Object.assign(document.createElement("pre"), { className: SOLUTION.slice(1) });
    cell.node.append(box);
    const code = `print(__import__("cardtutor").solution(${name}), end="")`;
    kernel.requestExecute({ code, store_history: false }).onIOPub = ({ content }) =>
      box.append(withoutEarlierTasks(content.text ?? content.evalue ?? ""));
    return true;
  }

  // True if there was one to take away.
  function hideSolution(panel) {
    const box = panel.node.querySelector(SOLUTION);
    box?.remove();
    return Boolean(box);
  }

  // What a key does in a show, or nothing if it is meant for an editor or a control.
  function slideAction(event, panel, app) {
    const run = (command) => () => app.commands.execute(command);
    const forward = () => showSolution(panel) || run("deck:forward")();
    const back = () => hideSolution(panel) || run("deck:back")();
    const ignore = () => {};
    const { key, shiftKey, target } = event;
    const isOnCode = Boolean(panel.content.activeCell?.outputArea);
    if (key === "PageDown") return forward;
    if (key === "PageUp") return back;
    if (key === "F5") return ignore; // some clickers send it, and it would reload the page
    if (key === "Enter" && shiftKey && isOnCode) return run("notebook:run-cell"); // and stay there
    if (target.matches(":read-write")) return null;
    if (key === "Escape") return run("deck:stop");
    if (target.matches("button, summary, a")) return null;
    if (key === " ") return shiftKey ? back : forward;
    if (key === "Enter" && !isOnCode) return ignore; // it would open the slide's Markdown
    return null;
  }

  // The keys are taken from the whole window, because a change of slide can leave the focus nowhere.
  function addSlideKeys(app) {
    const onKey = (event) => {
      const panel = [...app.shell.widgets("main")].find((one) => presenting(one) && one.content?.widgets);
      if (!panel || document.querySelector(".jp-Dialog, .lm-Menu")) return;
      const action = slideAction(event, panel, app);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    };
    addEventListener("keydown", onKey, true);
  }

  // A show keeps its place through a reload, and leaves the notebook at the slide where it ended.
  function followShow(panel, context) {
    const notebook = panel.content;
    const key = `cardlab-slide:${context.path}`;
    let placeBeforeReload = sessionStorage.getItem(key);
    let wasPresenting = false;
    const begin = async () => {
      await context.ready;
      foldAnswers(panel, false);
      if (placeBeforeReload) notebook.activeCellIndex = Number(placeBeforeReload);
      placeBeforeReload = null;
    };
    const end = () => {
      sessionStorage.removeItem(key);
      hideSolution(panel);
      foldAnswers(panel, true);
      const scroll = () => panel.isDisposed || notebook.scrollToItem(notebook.activeCellIndex, "center");
      setTimeout(scroll, 500); // once the show has put the page back
    };
    new MutationObserver(() => {
      if (panel.isDisposed || presenting(panel) === wasPresenting) return;
      wasPresenting = presenting(panel);
      wasPresenting ? begin() : end();
    }).observe(panel.node, { attributeFilter: ["class"] });
    notebook.activeCellChanged.connect(() => {
      hideSolution(panel);
      if (presenting(panel)) sessionStorage.setItem(key, notebook.activeCellIndex);
    }, panel);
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
    foldAfterRunAll(app);
    addSlideKeys(app);
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel, context) {
        keepStills(panel, context.model);
        downloadWhatIsShown(context);
        keepFocus(panel, context.model);
        guardControls(panel);
        followShow(panel, context);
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
