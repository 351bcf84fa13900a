"""The pages in real browsers. As a package, these tests share each browser, and close it when they end."""
