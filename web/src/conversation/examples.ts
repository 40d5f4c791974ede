/** Prompts that show what can be asked. */
export const EXAMPLES = [
  {
    name: "Online shop",
    prompt: "An online shop with product search, card payments and order emails, for 50,000 orders a day",
  },
  { name: "Chat app", prompt: "A real-time chat app with presence and push notifications" },
  {
    name: "URL shortener",
    prompt: "A URL shortener with click analytics that serves 10,000 redirects a second",
  },
  { name: "Video platform", prompt: "A video streaming platform with uploads, transcoding and a CDN" },
];
