// Puts the page of --explain together.

const stops = data.directives.map(({ row }) => row);
setUp({
  file: data.file,
  setting: `for ${data.setting}`,
  views: [
    ["Explanation", () => new ExplanationView(choose)],
    ...data.listings.map((listing) => [listing.title, () => new ListingView(listing, choose)]),
    ["Runtime calls", () => new CallsView()],
  ],
  stops,
  first: stops[0],
  status(row) {
    const counts = data.listings.map(
      ({ title, origins }) => `${origins.filter((each) => each === row).length} in ${title}`,
    );
    return `Line ${lineOfRow(row)} became this many lines: ${counts.join(", ")}`;
  },
});
byId("last-view").textContent = tabs.length;
