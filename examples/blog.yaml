# Index the posts of a WordPress blog. Its archives stay in scope, since they lead to the older posts.
seeds: [https://blog.example.org/]
scope:
  exclude: ["/wp-admin/", "/wp-login.php", "/wp-json/", "/xmlrpc.php", "?s="]
  ignore_params: [replytocom, share]
extract:
  remove: "#comments, .sharedaddy"
