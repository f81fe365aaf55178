"""Studies that take several fits, or look inside one."""
