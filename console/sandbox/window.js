// Follow new messages, and stay at the bottom while their pictures load.
{
  const jump = document.getElementById("new-messages");
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let following = true;
  const follow = () => { if (following) timeline.scrollTop = timeline.scrollHeight; };

  for (const input of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    timeline.addEventListener(input, () => { following = false; }, { passive: true });
  }
  new ResizeObserver(follow).observe(list);

  let newest = null;
  new MutationObserver(() => {
    const last = list.lastElementChild?.dataset.messageId;
    if (last !== newest) [newest, following] = [last, true];
    follow();
  }).observe(list, { childList: true });
  new MutationObserver(() => { if (!jump.hidden) jump.click(); })
    .observe(jump, { attributeFilter: ["hidden"] });
}
