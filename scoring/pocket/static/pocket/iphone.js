// An iPhone or an iPad gives a home-screen app storage of its own, and clears a tab's after a week.

const isIPhone = "standalone" in navigator && navigator.maxTouchPoints > 0;
export const inIPhoneTab = isIPhone && !navigator.standalone;
export const inIPhoneApp = isIPhone && navigator.standalone;
