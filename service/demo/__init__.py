"""The sample shop, its storefront and carriers, and ways to break them."""
