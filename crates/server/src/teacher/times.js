// The server does not know the teacher's time zone, so it writes times in UTC, and this rewrites them.

const parts = {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
};
const toMinute = new Intl.DateTimeFormat(undefined, parts);
const toSecond = new Intl.DateTimeFormat(undefined, { ...parts, second: "2-digit" });
for (const time of document.querySelectorAll("time")) {
  const format = time.closest(".terms") ? toMinute : toSecond;
  time.title = time.textContent;
  time.textContent = format.format(new Date(time.dateTime));
}
